"""The injected script that starts Review. It calls the engine, which is injected beside it."""

from browser.lang import globalThis
from extension.overlay.review.controller import start_review

globalThis.CleanWebClipperReview = start_review
