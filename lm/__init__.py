"""Trigram language models: estimation, scoring with KenLM, and word ordering by Viterbi."""
