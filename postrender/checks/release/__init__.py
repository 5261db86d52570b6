"""The parts of the rule release-order, and which objects form a release."""
