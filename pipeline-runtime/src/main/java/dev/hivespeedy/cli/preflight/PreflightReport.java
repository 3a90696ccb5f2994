package dev.hivespeedy.cli.preflight;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.ingest.notifications.StreamException;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.InvalidTableException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes what a preflight finds, as it goes. */
public final class PreflightReport {
  /** How a check ended. */
  public enum Level {
    OK,
    WARN,
    FAIL
  }

  private final BiConsumer<Level, String> listener;
  private final List<String> warnings = new ArrayList<>();
  private int failures;

  public PreflightReport(BiConsumer<Level, String> listener) {
    this.listener = listener;
  }

  public int failures() {
    return failures;
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  void add(Level level, String text) {
    if (level == Level.WARN) {
      warnings.add(text);
    }
    failures += level == Level.FAIL ? 1 : 0;
    listener.accept(level, text);
  }

  /** Tries a step, and tells whether it worked. */
  boolean attempt(String what, Runnable step) {
    return attempt(Level.FAIL, what, null, step);
  }

  /** The same, and a failure names the permissions that the step takes. */
  boolean attempt(Level ifFailed, String what, @Nullable String permissions, Runnable step) {
    try {
      step.run();
      add(Level.OK, what);
      return true;
    } catch (InvalidTableException e) {
      e.problems().forEach(problem -> add(ifFailed, what + ": " + problem));
    } catch (StoreException e) {
      // Where S3 has named the cause, a permission that the role may well have would mislead.
      String hint =
          permissions != null && e.isUnexplainedDenial()
              ? " If a permission is missing, this step takes " + permissions + "."
              : "";
      add(ifFailed, what + ": " + e.getMessage() + hint);
    } catch (LedgerException | CatalogException | StreamException e) {
      String needs = permissions == null ? "" : " It takes " + permissions + ".";
      add(ifFailed, what + ": " + e.getMessage() + needs);
    }
    return false;
  }
}
