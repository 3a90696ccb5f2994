package dev.hivespeedy.preflight;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.ingest.notifications.StreamException;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.InvalidTableException;
import java.util.List;
import java.util.function.BiConsumer;

/** Takes what a preflight finds, as it goes. */
public final class Findings {
  /** How a check ended. */
  public enum Level {
    OK,
    WARN,
    FAIL
  }

  private final BiConsumer<Level, String> listener;
  private int failures;

  public Findings(BiConsumer<Level, String> listener) {
    this.listener = listener;
  }

  public int failures() {
    return failures;
  }

  void add(Level level, String text) {
    failures += level == Level.FAIL ? 1 : 0;
    listener.accept(level, text);
  }

  /** Tries a step, and tells whether it worked. A failure names the permissions that it takes. */
  boolean attempt(String what, List<String> permissions, Runnable step) {
    return attempt(Level.FAIL, what, permissions, step);
  }

  boolean attempt(Level ifFailed, String what, List<String> permissions, Runnable step) {
    try {
      step.run();
      add(Level.OK, what);
      return true;
    } catch (InvalidTableException e) {
      e.problems().forEach(problem -> add(ifFailed, what + ": " + problem));
    } catch (StoreException | LedgerException | CatalogException | StreamException e) {
      String needs =
          permissions.isEmpty() ? "" : " It takes " + String.join(" and ", permissions) + ".";
      add(ifFailed, what + ": " + e.getMessage() + needs);
    }
    return false;
  }
}
