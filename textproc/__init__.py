"""Text in, words and topics out: scripts, numbers, segmentation, weights, repair and stories."""
