"""Catalogues of whole archives: batches that resume, corrections, and many machines."""
