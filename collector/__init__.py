"""The statistics server: daily event counts, page reports and a dashboard."""
