import os
import signal
import sys
from importlib.util import find_spec

from conftest import missing

from spacy_sieves.batch import records, worker
from spacy_sieves.batch.output import Output


def test_the_output_is_the_same_on_a_cluster_that_loses_a_worker(cli, write_records, monkeypatch):
    if not find_spec("distributed"):
        missing("the dask extra")
    from distributed import Client, LocalCluster

    monkeypatch.setattr(records, "_BATCH_RECORDS", 3)
    command = "resolve", write_records(60), "-f", "jsonl"
    alone = cli(*command)
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        (_, victim), (survivor, _) = client.run(os.getpid).items()
        add = Output.add

        def loaded():
            """The same for as long as a worker keeps its pipeline."""
            return vars(worker._loaded).setdefault("first_seen", os.urandom(8))

        def add_and_kill(output, batch, result):
            if output.records == 30:
                os.kill(victim, signal.SIGKILL)
            add(output, batch, result)

        monkeypatch.setattr(Output, "add", add_and_kill)
        on_cluster = cli(*command, "--scheduler", cluster.scheduler_address)
        kept = client.run(loaded, workers=[survivor])
        assert victim not in client.run(os.getpid).values()
        monkeypatch.setattr(Output, "add", add)
        assert cli(*command, "--scheduler", cluster.scheduler_address).out == alone.out
        assert client.run(loaded, workers=[survivor]) == kept
    assert (on_cluster.status, on_cluster.out) == (0, alone.out)


def test_without_dask_the_message_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = cli("resolve", "--scheduler", "unused", stdin=b"Hello.")
    assert run.status == 2 and "pip install 'spacy-sieves[dask]'" in run.err
