package dev.hivespeedy.ledger.model;

import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Upload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record {@code markers/<n>}: the one upload that may become this commit's {@code _SUCCESS}.
 *
 * @param upload in the work store; null if a prepared file was gone for good
 * @param copy the upload of the second {@code _SUCCESS}, in an Iceberg table's own folder
 */
public record SuccessUpload(@Nullable Upload upload, List<Part> parts, @Nullable Copy copy) {
  public static final SuccessUpload NONE = new SuccessUpload(null, List.of(), null);

  /** An upload in the table's store. */
  public record Copy(Upload upload, List<Part> parts) {}
}
