"""Works out how a target is called and how it answers, from what it does."""
