"""Works out what replies mean, from what was observed. It never touches a target."""
