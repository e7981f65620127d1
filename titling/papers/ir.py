"""Reverse retrieval: title words are the documents, the story the query (Jin and Hauptmann, 2001).

The paper's ATC weights flatten the long rows of common title words, so that rare words win. The
default is tf · idf.
"""

import numpy as np

from titling.papers.ordered import title_from_table
from titling.story import AnalysedStory
from titling.title import IR_ATC, Title


def scores(story: AnalysedStory) -> np.ndarray:
    """Each of the model's title terms' similarity to the story."""
    if story.settings.uses(IR_ATC):
        # The query's idf is folded into the table.
        return story.associated("ir_atc", 0.5 + 0.5 * story.tf / story.tf.max(initial=1))
    return story.associated("ir", story.tf * story.idf)


def title(story: AnalysedStory) -> Title:
    return title_from_table(story, scores(story))
