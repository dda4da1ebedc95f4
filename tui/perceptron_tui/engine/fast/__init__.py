"""Speed. Nothing here changes a result, and the engine works without this folder."""
