"""Mends a recogniser's text: like-sounding characters, names spelled two ways, and numbers."""
