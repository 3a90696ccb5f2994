package dev.hivespeedy.cli.run;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.cli.rows.NotCommittedException;
import dev.hivespeedy.cli.rows.PartitionFiles;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.memory.HeapTooSmallException;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.udf.BrokenFunctionException;
import java.net.BindException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Turns a chain of exceptions into one message that tells the user what to do. */
public final class Failures {
  private Failures() {}

  /**
   * Returns the message of the first of our own exceptions in the chain, or else the root cause.
   */
  public static String describe(Throwable failure) {
    List<Throwable> chain =
        ExceptionUtils.getThrowableList(namingFolder(failure, TemporaryFolder.system()));
    return chain.stream()
        .filter(Failures::hasMessageForUser)
        .findFirst()
        .or(() -> HeapTooSmallException.explain(chain.get(chain.size() - 1), "this work"))
        .map(Throwable::getMessage)
        .orElse(chain.get(chain.size() - 1) + " (SPEEDY_LOG_LEVEL=debug shows where)");
  }

  /**
   * Returns an error that names the folder if the folder explains the failure, or else the failure.
   */
  static Throwable namingFolder(Throwable failure, WorkFolder folder) {
    boolean explained = ExceptionUtils.stream(failure).anyMatch(Failures::hasMessageForUser);
    return !explained && folder.explains(failure) ? folder.failure(failure) : failure;
  }

  private static boolean hasMessageForUser(Throwable cause) {
    return cause instanceof StoreException
        || cause instanceof CatalogException
        || cause instanceof NotCommittedException
        || cause instanceof PartitionFiles.UnreadableException
        || cause instanceof BindException
        || cause instanceof HeapTooSmallException
        || cause instanceof BrokenFunctionException
        || cause instanceof LedgerException
        || cause instanceof InvalidTableException;
  }
}
