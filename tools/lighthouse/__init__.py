"""The sample model: a lighthouse on a rock, in a round slab of sea."""
