"""The `headline` method: a head on BERT's states writes candidates, and a chooser takes one."""
