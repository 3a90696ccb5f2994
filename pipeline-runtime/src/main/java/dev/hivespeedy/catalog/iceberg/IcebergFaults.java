package dev.hivespeedy.catalog.iceberg;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.GlueCalls;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.CatalogLink;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchIcebergTableException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.ValidationException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Puts each of Iceberg's faults into one sentence of cause and one of remedy. */
record IcebergFaults(CatalogLink link) {
  /** What was being done, in words and as an IAM policy names it. */
  enum Call {
    READ("read", "GetTable"),
    CREATE("create", "CreateTable"),
    COMMIT("commit to", "UpdateTable");

    private final String verb;
    private final String inGlue;

    Call(String verb, String inGlue) {
      this.verb = verb;
      this.inGlue = inGlue;
    }
  }

  private static final List<Class<?>> REFUSALS =
      List.of(
          BadRequestException.class,
          ForbiddenException.class,
          NoSuchNamespaceException.class,
          NotFoundException.class,
          ValidationException.class);

  <T> T during(Call doing, Supplier<T> calls) {
    try {
      return calls.get();
    } catch (RuntimeException e) {
      throw translate(doing, e);
    }
  }

  private CatalogException translate(Call doing, RuntimeException fault) {
    String cannot = "Cannot %s the Iceberg table %s".formatted(doing.verb, link.name());
    String reason =
        String.valueOf(ExceptionUtils.getRootCauseMessage(fault)).lines().findFirst().orElse("");
    for (Throwable cause : ExceptionUtils.getThrowableList(fault)) {
      if (cause instanceof CatalogException ours) {
        return ours;
      }
      if (cause instanceof StoreException) {
        String message = cannot + ": " + cause.getMessage();
        return cause instanceof StoreException.Gone || cause instanceof StoreException.Refused
            ? new CatalogException.Refused(message, cause)
            : new CatalogException(message, cause);
      }
      if (cause instanceof AwsServiceException answer
          && link.service() instanceof CatalogLink.Glue glue) {
        return new GlueCalls(link.name(), glue).fault(doing.inGlue, "", answer);
      }
    }
    if (fault instanceof NoSuchIcebergTableException) {
      return new CatalogException.Refused(
          "The catalog's %s is no Iceberg table. Use its own format, or name another table."
              .formatted(link.name()),
          fault);
    }
    if (fault instanceof NotAuthorizedException) {
      return new CatalogException.Refused(
          cannot + " (" + reason + "). Set ICEBERG_REST_TOKEN or ICEBERG_REST_CREDENTIAL.", fault);
    }
    boolean refused =
        REFUSALS.stream().anyMatch(kind -> kind.isInstance(fault))
            || ExceptionUtils.getRootCause(fault) instanceof NoSuchObjectException;
    return refused
        ? new CatalogException.Refused(
            cannot + " (" + reason + "). Check its database, its files and the pipeline's rights.",
            fault)
        : new CatalogException(
            cannot + " (" + reason + "). Check the catalog and the network.", fault);
  }
}
