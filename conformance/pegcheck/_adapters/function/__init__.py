"""Programs that load a user's function in a child process and speak the process protocol for it.

Each is started with a file and an entry. It answers the line `?` with a description of the
function, and any other line with an object of one member: `returned`, `printed` (by a function of
two codes that returned nothing), `error` (a rejection) or `raised` (a crash).
"""
