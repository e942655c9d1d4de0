"""Constants that the bundler substitutes, so that dead branches are eliminated."""

BROWSER: str  # "chrome" or "firefox".
STATS_URL: str  # Without a trailing slash; "" in a build with no statistics server.
