package dev.hivespeedy.e2e.faults;

import static dev.hivespeedy.e2e.servers.ProxyAction.INTERNAL_ERROR;
import static dev.hivespeedy.e2e.servers.ProxyAction.SLOW_DOWN;

import dev.hivespeedy.e2e.faults.Script.Step;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.e2e.servers.ProxyAction.Cut;
import dev.hivespeedy.e2e.servers.ProxyAction.LoseReply;
import dev.hivespeedy.e2e.servers.ProxyAction.Refuse;
import dev.hivespeedy.e2e.servers.ProxyAction.Reset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** Carries faults out. */
final class Saboteur {
  private static final int SPELL = 12;
  private static final int MOST_PARALLELISM = 3;

  private final Site site;
  private final Processes processes;
  private final FlinkState state;

  /** Frozen processes, and the step at which each wakes. */
  private final Map<Actor, Integer> sleepers = new HashMap<>();

  Saboteur(Site site, Processes processes, FlinkState state) {
    this.site = site;
    this.processes = processes;
    this.state = state;
  }

  /** The step's victim, awake and past its start. */
  Actor prepare(Step step) throws IOException, InterruptedException {
    processes.pipeline().awaitStart();
    for (var sleeper : sleepers.entrySet()) {
      if (sleeper.getValue() == step.number()) {
        sleeper.getKey().wake();
      }
    }
    if (step.savepoint()) {
      state.takeSavepoint(processes.pipeline());
    }
    if (step.fault().target == Fault.Target.RESTART) {
      processes.awaitDoomed();
    }
    if (step.fault().target != Fault.Target.WATCHER) {
      return processes.pipeline();
    }
    processes.watcher().wake();
    processes.watcher().awaitStart();
    return processes.watcher();
  }

  void strike(Step step, Actor victim) throws IOException, InterruptedException {
    var random = new Random(step.seed());
    switch (step.fault()) {
      case KILL -> {
        victim.kill();
        processes.startPipeline();
      }
      case STATE_DELETED -> {
        victim.kill();
        state.delete();
        processes.startPipeline();
      }
      case OLD_SAVEPOINT -> restoreSavepoint(victim);
      case RESCALE -> rescale(victim, random);
      case TAKEOVER -> takeOver(victim, random);
      case FROZEN_TAKEOVER -> {
        freezeUntil(step.number() + 1 + random.nextInt(4), victim);
        processes.startSuccessor();
      }
      case OTHER_NAME -> processes.startStranger();
      case FREEZE -> {
        victim.freeze();
        Thread.sleep(100 + random.nextInt(2000));
        victim.wake();
      }
      case REFUSAL -> refuse(victim, random);
      case SLOW_DOWNS ->
          victim.cast(new Spell(SPELL, random, SLOW_DOWN, SLOW_DOWN, INTERNAL_ERROR));
      case RESETS -> victim.cast(new Spell(SPELL, random, new Reset(), new Reset(), new Cut(100)));
      case LOST_REPLIES -> victim.cast(new Spell(SPELL, random, new LoseReply()));
      case NOTIFICATIONS_DROPPED, NOTIFICATIONS_TRIPLED, NOTIFICATIONS_REORDERED -> {
        // The uploader has done these to the step's files.
      }
      case WATCHER_KILL -> {
        victim.kill();
        processes.startWatcher();
      }
      case WATCHER_FREEZE -> freezeUntil(step.number() + 2 + random.nextInt(8), victim);
    }
    victim.release();
  }

  private static void refuse(Actor victim, Random random) {
    victim.cast(new Spell(0, random, new Refuse(400, "InvalidRequest")));
  }

  /** Half the time a task of the older run then fails, which must not win it the table back. */
  private void takeOver(Actor victim, Random random) throws IOException {
    processes.startSuccessor();
    if (random.nextBoolean()) {
      processes.pipeline().awaitStart();
      refuse(victim, random);
    }
  }

  private void freezeUntil(int step, Actor victim) throws IOException, InterruptedException {
    victim.freeze();
    sleepers.put(victim, step);
  }

  private void restoreSavepoint(Actor victim) throws IOException {
    victim.kill();
    Path savepoint = state.goBackToSavepoint();
    processes.startPipeline();
    Actor restored = processes.pipeline();
    restored.awaitStart();
    restored.awaitThat(
        "the restore", () -> restored.speedy().log().contains("from savepoint file:" + savepoint));
  }

  private void rescale(Actor victim, Random random) throws IOException {
    victim.kill();
    int ingest = site.table().flink().ingestParallelism();
    int other = (ingest + random.nextInt(MOST_PARALLELISM - 1)) % MOST_PARALLELISM + 1;
    site.set("flink.ingest.parallelism", Integer.toString(other))
        .set("flink.convert.parallelism", Integer.toString(1 + random.nextInt(MOST_PARALLELISM)));
    processes.startPipeline();
  }
}
