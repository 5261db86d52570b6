"""The part of the Common Expression Language in which webhooks' matchConditions are commonly written.

The libraries for CEL come without builds for Alpine, or take longer to load than a whole check. The tests compare this
with Google's, and with the API server.
"""
