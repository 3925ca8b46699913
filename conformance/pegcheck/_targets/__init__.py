"""Ways to reach a target: a program, a server or a game. None of them knows the rule."""
