package dev.hivespeedy.catalog.iceberg;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.iceberg.MetadataPointer.Call;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.CatalogLink;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchIcebergTableException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.ValidationException;

/** Puts each of Iceberg's faults into one sentence of cause and one of remedy. */
record IcebergFaults(CatalogLink link, MetadataPointer pointer, StoreIo io) {
  private static final List<Class<?>> REFUSALS =
      List.of(
          BadRequestException.class,
          ForbiddenException.class,
          NoSuchNamespaceException.class,
          NotFoundException.class,
          ValidationException.class);

  <T> T during(Call doing, Supplier<T> calls) {
    return doing == Call.READ
        ? translating(doing, calls)
        : io.changing(() -> translating(doing, calls));
  }

  private <T> T translating(Call doing, Supplier<T> calls) {
    try {
      return calls.get();
    } catch (RuntimeException e) {
      throw translate(doing, e);
    }
  }

  private CatalogException translate(Call doing, RuntimeException fault) {
    String verb =
        switch (doing) {
          case READ -> "read";
          case CREATE -> "create";
          case COMMIT -> "commit to";
        };
    String cannot = "Cannot %s the Iceberg table %s".formatted(verb, link.name());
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
      Optional<CatalogException> explained = pointer.explain(doing, cause);
      if (explained.isPresent()) {
        return explained.get();
      }
    }
    if (fault instanceof NoSuchIcebergTableException) {
      return new CatalogException.Refused(
          "The catalog's %s is no Iceberg table. Use its own format, or name another table."
              .formatted(link.name()),
          fault);
    }
    return REFUSALS.stream().anyMatch(kind -> kind.isInstance(fault))
        ? new CatalogException.Refused(
            cannot + " (" + reason + "). Check its database, its files and the pipeline's rights.",
            fault)
        : new CatalogException(
            cannot + " (" + reason + "). Check the catalog and the network.", fault);
  }
}
