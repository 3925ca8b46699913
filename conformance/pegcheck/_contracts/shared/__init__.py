"""What several contracts use: boards, pairs of codes, invalid inputs and scoring faults."""
