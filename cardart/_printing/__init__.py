"""Sheets, PDFs and the files that a job writes."""
