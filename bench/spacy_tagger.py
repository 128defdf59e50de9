"""Prints the CPU seconds that spaCy's entity tagger alone takes over a file of one text a line, loading aside."""

import sys
import time

import spacy

nlp = spacy.load("en_core_web_sm", enable=["ner"])
with open(sys.argv[1], encoding="utf8") as lines:
    texts = [line.rstrip("\n") for line in lines]

started = time.process_time()
for _ in nlp.pipe(texts, batch_size=32):
    pass
print(time.process_time() - started)
