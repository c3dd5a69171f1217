from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.compat.proto.summary_pb2 import HistogramProto, Summary
from tensorboard.plugins.hparams.summary_v2 import hparams_pb
from tensorboard.plugins.text.summary_v2 import text_pb
from tensorboard.summary.writer.event_file_writer import EventFileWriter

START = 1_740_000_000

for depth, run in enumerate(("baseline", "wider", "deeper", "dropout"), 1):
    writer = EventFileWriter(f"runs/{run}")
    for summary in (hparams_pb({"depth": depth, "batch": 16 * depth}, run, START), text_pb("remarks", f"Run {run}")):
        writer.add_event(Event(wall_time=START, summary=summary))
    for step in range(1, 11):
        loss = 1 / (step + depth)
        weights = HistogramProto(min=0, max=3, num=step + 6, bucket_limit=[1, 2, 3], bucket=[2, step, 4])
        values = [
            Summary.Value(tag="loss", simple_value=loss),
            Summary.Value(tag="accuracy", simple_value=1 - loss),
            Summary.Value(tag="weights", histo=weights),
        ]
        writer.add_event(Event(wall_time=START + step, step=step, summary=Summary(value=values)))
    writer.close()
