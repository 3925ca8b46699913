"""`pegcheck explain`: the rule, applied step by step to codes that a person typed."""
