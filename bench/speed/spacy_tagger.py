"""Prints what spaCy's entity tagger alone costs over a JSON Lines file, loading aside."""

import json
import resource
import sys
import time

import spacy

nlp = spacy.load("en_core_web_sm", enable=["ner"])
with open(sys.argv[1], encoding="utf8") as lines:
    # A whole paper at once is slower, and takes gigabytes.
    paragraphs = [part for line in lines for part in json.loads(line)["text"].split("\n")]

started = time.process_time()
for _ in nlp.pipe(paragraphs, batch_size=32):
    pass
seconds = time.process_time() - started
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"cpuSeconds": seconds, "peakMemoryBytes": peak}))
