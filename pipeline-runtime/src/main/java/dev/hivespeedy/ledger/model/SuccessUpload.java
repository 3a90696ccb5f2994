package dev.hivespeedy.ledger.model;

import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Upload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one upload that may become a commit's {@code _SUCCESS}, stored as {@code markers/<n>}.
 *
 * @param upload lies in the work store. It is null if the commit fails because a prepared file is
 *     gone
 * @param copy the upload of the second {@code _SUCCESS}, in an Iceberg table's own folder
 */
public record SuccessUpload(@Nullable Upload upload, List<Part> parts, @Nullable Copy copy) {
  public static final SuccessUpload NONE = new SuccessUpload(null, List.of(), null);

  /** An upload in the table's store. */
  public record Copy(Upload upload, List<Part> parts) {}
}
