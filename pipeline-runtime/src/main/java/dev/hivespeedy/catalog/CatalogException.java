package dev.hivespeedy.catalog;

import dev.hivespeedy.table.CatalogLink;
import org.jspecify.annotations.Nullable;

/** A catalog request failed. The message names the table, the cause and the remedy. */
public class CatalogException extends RuntimeException {
  public CatalogException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Reports that a table has disappeared since it was last read. */
  public static CatalogException dropped(CatalogLink link) {
    return new CatalogException(link.name() + " was dropped just now.", null);
  }

  /** The catalog rejected the request, and will do so until a person changes something. */
  public static class Refused extends CatalogException {
    public Refused(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }

  /** The catalog rejected the partition itself, not our permissions, so it may never pass. */
  public static final class BadPartition extends Refused {
    public BadPartition(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }
}
