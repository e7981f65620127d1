from titling.methods.lead import title

__all__ = ["title"]
