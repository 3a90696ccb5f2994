package dev.hivespeedy.staged;

/**
 * Records of one partition from one raw file, as JSON lines. A staged file is a run of frames.
 *
 * @param source the raw file's key
 * @param lines valid from 0 to {@code length}
 */
@SuppressWarnings("ArrayRecordComponent") // A view of a reused buffer; never compared.
public record Frame(String source, int records, byte[] lines, int length) {
  /**
   * A frame is stored as a zstd skippable frame that describes it, then a zstd frame of its lines.
   * So {@code zstdcat} shows a staged file as plain JSON lines.
   */
  static final int SKIPPABLE_MAGIC = 0x184D2A50;

  static final byte FORMAT_VERSION = 1;

  /** Magic and description size. */
  static final int PREAMBLE_BYTES = 8;

  /** Version, records, length and compressed length; the source follows. */
  static final int FIXED_DESCRIPTION_BYTES = 13;
}
