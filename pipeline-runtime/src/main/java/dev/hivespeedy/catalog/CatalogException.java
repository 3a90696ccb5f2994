package dev.hivespeedy.catalog;

import dev.hivespeedy.table.CatalogLink;
import org.jspecify.annotations.Nullable;

/** A catalog could not do what was asked. The message names the table, the cause and the remedy. */
public class CatalogException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CatalogException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** For a table that was there a moment ago. */
  public static CatalogException dropped(CatalogLink link) {
    return new CatalogException(link.name() + " was dropped just now.", null);
  }

  /** The catalog answers, and will not allow this until a person changes something. */
  public static class Refused extends CatalogException {
    private static final long serialVersionUID = 1L;

    public Refused(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }

  /** It refuses a partition, and not for want of a right, so it may never take that one. */
  public static final class BadPartition extends Refused {
    private static final long serialVersionUID = 1L;

    public BadPartition(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }
}
