package dev.hivespeedy.commit;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.table.InvalidTableException;
import java.util.Optional;
import java.util.function.Supplier;

/** Why the catalog will not have a commit, and whether it would have another build's. */
record CatalogRefusal(Hold hold, boolean curedByRebuild) {
  /** The step's own refusal, or the one that it has met. An outage passes through. */
  static Optional<CatalogRefusal> during(
      HoldMessages holds, Supplier<Optional<CatalogRefusal>> step) {
    try {
      return step.get();
    } catch (InvalidTableException e) {
      return Optional.of(new CatalogRefusal(holds.catalogMismatch(e.problems()), false));
    } catch (CatalogException.BadPartition e) {
      return Optional.of(
          new CatalogRefusal(holds.badPartition(String.valueOf(e.getMessage())), true));
    } catch (CatalogException.Refused e) {
      return Optional.of(
          new CatalogRefusal(holds.catalogRefused(String.valueOf(e.getMessage())), false));
    }
  }
}
