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
    command = "resolve", write_records(120), "-f", "jsonl"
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

        def add_and_kill(output, batch, result):
            if output.records == 30:
                os.kill(victim, signal.SIGKILL)
            add(output, batch, result)

        monkeypatch.setattr(Output, "add", add_and_kill)
        on_cluster = cli(*command, "--scheduler", cluster.scheduler_address)
        loads = client.run(lambda: worker._pipeline.cache_info().misses, workers=[survivor])
        assert victim not in client.run(os.getpid).values()
    assert (on_cluster.status, on_cluster.out) == (0, alone.out)
    assert loads == {survivor: 1}


def test_without_dask_the_message_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = cli("resolve", "--scheduler", "unused", stdin=b"Hello.")
    assert run.status == 2 and "pip install 'spacy-sieves[dask]'" in run.err
