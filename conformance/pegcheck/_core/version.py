"""The build reads the version from here, since asking the installation slows every start."""

VERSION = "0.2.0"
