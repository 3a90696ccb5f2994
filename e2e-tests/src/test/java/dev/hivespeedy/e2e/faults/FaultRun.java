package dev.hivespeedy.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.faults.Baskets.Filter;
import dev.hivespeedy.e2e.faults.Script.Step;
import dev.hivespeedy.e2e.pipeline.Input;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.e2e.servers.Kinesis;
import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.e2e.servers.ProxyAction;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.pipeline.PipelineStores;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Plays a {@link Script} against real processes, with a {@link Reader} looking on. */
final class FaultRun implements AutoCloseable {
  /** How long a trap waits for the activity that the script names. */
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  /** Puts today's end a little before the script ends its wait. */
  private static final Duration MIDNIGHT_PER_STEP = Duration.ofSeconds(3);

  private final Script script;
  private final Shape shape;
  private final Days days;
  private final Site site;
  private final PipelineStores storage;
  private final Counts counts = new Counts();
  private final Proxy proxy = new Proxy(Minio.shared().endpoint());
  private final Journal journal;
  private final Uploader uploader;
  private final Judge judge;
  private final Look.Taker looks;
  private final Reader reader;
  private final Processes processes;
  private final Saboteur saboteur;
  private final Aftermath aftermath;
  private final Map<Integer, String> rebuilds = new TreeMap<>();

  /** Which process put the first part of each staged file. */
  private final Map<String, String> stagers = new ConcurrentHashMap<>();

  FaultRun(long seed, Script script, Shape shape, Path folder) throws IOException {
    this.script = script;
    this.shape = shape;
    Speedy.prepare();
    Instant midnight = Instant.now().plus(MIDNIGHT_PER_STEP.multipliedBy(script.steps().size()));
    days = Days.endingAt(midnight, script.days(), shape.grain());
    site =
        new Site(
            Site.Kind.MINIO, folder, new Input(List.of(), Events.COLUMNS, Events.PARTITION_COLUMN));
    shape.applyTo(site, days);
    // Opened before the resource names the proxy, so that the test's own requests meet no fault.
    storage = site.storage();
    String stream = Kinesis.shared().newStream(2);
    configure(stream, folder.resolve("state"));

    var events = new Events(seed, script.rowsPerFile(), days, shape.eventTime(), shape.transform());
    looks = new Look.Taker(site.table(), storage.table(), days);
    TableFormat format =
        Formats.forReading(site.table().encoding().withListedColumns().orElseThrow());
    journal = new Journal(folder.resolve("journal.log"));
    uploader = new Uploader(storage.source(), stream, days, events);
    judge = new Judge(storage.table(), format, events, folder);
    reader = new Reader(looks, days, judge, counts);
    processes = new Processes(site.file(), folder.resolve("logs"));
    saboteur = new Saboteur(site, processes, new FlinkState(folder.resolve("state")));
    aftermath = new Aftermath(storage, days, shape.eventTime(), counts);
    proxy.rule(processes::intercept);
    proxy.observe(journal::note);
    proxy.observe(this::count);
    proxy.observe(reader::lookAfter);
  }

  private void configure(String stream, Path state) throws IOException {
    String kinesis =
        "{streamArn: '%s', endpoint: '%s'}".formatted(stream, Kinesis.shared().endpoint());
    site.set("s3.endpoint", proxy.endpoint().toString())
        .set("source.notifications.kinesis", kinesis)
        .set("source.sweepInterval", "6s")
        .set("lateFiles", "{wait: 3650d, batchInterval: 1s}")
        .set("badData.maxRejectedRatio", "0.5")
        .set("table.targetFileSize", "24Mi")
        .set("staging.rollSize", "48Mi")
        .set("flink.checkpointInterval", "1s")
        .set("flink.stateLocation", "'" + state + "'");
  }

  Counts counts() {
    return counts;
  }

  Aftermath aftermath() {
    return aftermath;
  }

  void play() throws IOException, InterruptedException {
    processes.startPipeline();
    processes.startWatcher();
    int phase = 0;
    for (Step step : script.steps()) {
      if (step.phase() > phase) {
        endWait(phase++);
      }
      play(step);
      reader.check();
    }
    settle();
  }

  /** The last file is kept back until the trap is wide, so that there is work for it to catch. */
  private void play(Step step) throws IOException, InterruptedException {
    int last = step.files().size() - 1;
    Actor victim = saboteur.prepare(step);
    uploader.upload(step.files().subList(0, last), step.fault());
    Trap trap = victim.setTrap(step.activity(), step.skip());
    boolean watcher = step.fault().target == Fault.Target.WATCHER;
    trap.widenAfter(PATIENCE, activity -> watcher || activity != Activity.POLLING);
    uploader.upload(step.files().subList(last, last + 1), step.fault());
    victim.awaitThat("some work", () -> trap.caught().isPresent());

    Activity activity = trap.caught().orElseThrow();
    journal.announce(
        "%d: %s strikes %s, %s"
            .formatted(step.number() + 1, step.fault(), victim.name(), activity));
    counts.add("Faults", step.fault());
    counts.add(watcher ? "Faults hit the second watcher" : "Faults hit the pipeline", activity);
    saboteur.strike(step, victim);
  }

  /**
   * Makes the day's wait end now. That moves the end of earlier days' waits into the past, which
   * would lessen what they owe, so the day before must be committed first. Every second one is then
   * rebuilt.
   */
  private void endWait(int day) throws IOException, InterruptedException {
    if (day > 0) {
      awaitDay(day - 1, "a commit", ledger -> ledger.history().revision().isPresent());
    }
    boolean edits = shape.transform() && day == dayOfEdit();
    if (edits) {
      editFilter();
    }
    if (day % 2 == 1) {
      rebuild(day - 1);
    }
    if (edits) {
      // Until it is restarted, speedy run goes on with the old filter.
      processes.restartPipeline();
    }

    processes.pipeline().awaitThat("midnight", () -> Instant.now().isAfter(days.end(day)));
    judge.owe(day, uploader.uploaded(day));
    journal.announce("The wait of " + days.period(day) + " ends");
    site.set("lateFiles.wait", Duration.between(days.end(day), Instant.now()).toMillis() + "ms");
  }

  /** An odd day near the middle, so that the rebuild of the day before follows the edit. */
  private int dayOfEdit() {
    return (script.days() / 2) | 1;
  }

  /** The days that are committed keep their filter, for late files too, unless they are rebuilt. */
  private void editFilter() throws IOException {
    for (int day : days.all()) {
      if (day >= dayOfEdit()) {
        judge.allow(day, Filter.EDITED);
      } else if (day % 2 == 0) {
        judge.allow(day, Filter.FIRST, Filter.EDITED);
      }
    }
    journal.announce("The filter is edited");
    site.set("transform.where", Filter.EDITED.where);
  }

  private void rebuild(int day) throws IOException {
    journal.announce("A rebuild of " + days.period(day));
    rebuilds.put(day, "again-" + day);
    List<String> requests = new ArrayList<>();
    rebuilds.forEach(
        (each, name) ->
            requests.add("{name: %s, from: '%s', to: '%2$s'}".formatted(name, days.period(each))));
    site.set("rebuilds", requests.toString());
  }

  /** With no more faults, every day must come to hold all its files. */
  private void settle() throws IOException, InterruptedException {
    processes.pipeline().awaitStart();
    processes.watcher().wake();
    processes.awaitDoomed();
    for (int day : days.all()) {
      awaitDay(day, "all files", ledger -> isComplete(day, ledger));
    }
    processes.close();
    reader.finish();
    journal.announce("All days are committed");
  }

  private boolean isComplete(int day, PeriodLedger ledger) {
    var history = ledger.history();
    return ledger.live().isEmpty()
        && history.unfinished().isEmpty()
        && history
            .revision()
            .filter(r -> r.totals().rawFiles() >= uploader.feeding(day))
            .isPresent()
        && (!rebuilds.containsKey(day) || history.hasRebuilt(rebuilds.get(day)))
        && looks.take(day).success().isPresent();
  }

  private void awaitDay(int day, String what, Predicate<PeriodLedger> condition) {
    PeriodLedger ledger = storage.ledger().period(days.period(day));
    processes
        .pipeline()
        .awaitThat(
            what + " of " + days.period(day),
            () -> {
              reader.check();
              ledger.refresh();
              return condition.test(ledger);
            });
  }

  /** Every row that was uploaded is in the table once, and no other. */
  void assertRows() throws IOException {
    judge.allow(dayOfEdit() - 1, Filter.EDITED);
    for (int day : days.all()) {
      judge.owe(day, uploader.uploaded(day));
      Look look = looks.take(day);
      assertThat(look.success()).as("_SUCCESS of %s", days.period(day)).isPresent();
      judge.judge(look);
      List<Ids> files = look.files().stream().map(judge.contents()::get).toList();
      long twins = files.stream().mapToLong(ids -> ids.twins().cardinality()).sum();
      long rows = files.stream().mapToLong(Ids::count).sum() - twins;
      assertThat(rows).isEqualTo((long) uploader.feeding(day) * script.rowsPerFile());
      counts.add("Table", "rows", rows);
      if (twins > 0) {
        counts.add("Table", "twins that were kept", twins);
      }
      counts.add("Table", "raw files", uploader.uploaded(day));
      counts.add("Table", "days");
    }
    aftermath.assertCommitted(judge.contents());
  }

  void assertVerified() throws IOException, InterruptedException {
    for (int day : days.all()) {
      Speedy.run("verify", "-f", site.file(), "--period", days.period(day)).expect(0);
    }
  }

  /**
   * A running watcher looks for what stragglers left only every ten minutes; a new one, at once.
   */
  void assertCleanedUp() throws IOException {
    counts.add("Table", "leftovers before the last clean-up", aftermath.leftovers().size());
    processes.startWatcher();
    aftermath.awaitNoLeftovers();
    processes.close();
  }

  private void count(Proxy.Exchange exchange) {
    Proxy.Request request = exchange.request();
    if (!(exchange.action() instanceof ProxyAction.Pass)) {
      counts.add("Requests that failed", exchange.action());
    } else if (request.is("PUT", "/ledger/epochs/")) {
      counts.add("Ingest", "starts and failovers");
    } else if (request.is("PUT", "/staged-") && request.query().contains("partNumber=")) {
      counts.add("Ingest", "parts of staged files");
      String sender = Processes.sender(request);
      if (!stagers.computeIfAbsent(request.path(), unused -> sender).equals(sender)) {
        counts.add("Ingest", "parts added to an earlier process's upload");
      }
    }
  }

  @Override
  public void close() throws IOException {
    processes.close();
    reader.close();
    proxy.close();
    journal.close();
  }
}
