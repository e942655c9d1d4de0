"""The style of images that are not loaded. The benchmarks import it in CPython too."""

# An image that was not saved gets the layout of an ordinary one, not of a broken-image icon.
IMAGE_PLACEHOLDER_CSS = """:where(img) { display: inline-block; content: url("data:image/svg+xml,\
<svg xmlns='http://www.w3.org/2000/svg' width='640' height='480'/>") }"""
