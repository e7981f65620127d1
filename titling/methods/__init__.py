"""One module per title method, each with `title(story: Story) -> Title`."""
