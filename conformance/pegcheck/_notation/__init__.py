"""How a target spells its inputs and answers, where that differs from the contract."""
