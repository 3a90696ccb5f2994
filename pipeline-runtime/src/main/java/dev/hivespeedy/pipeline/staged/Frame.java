package dev.hivespeedy.pipeline.staged;

/**
 * Records of one partition from one raw file, as JSON lines. A staged file is a run of frames.
 *
 * @param source the raw file's key
 * @param lines valid from 0 to {@code length}
 */
@SuppressWarnings("ArrayRecordComponent") // A view of a reused buffer; never compared.
public record Frame(String source, int records, byte[] lines, int length) {
  /**
   * A frame is stored as a skippable frame that describes it, then an LZ4 frame of its lines. So
   * {@code lz4cat} shows a staged file as plain JSON lines.
   */
  static final int SKIPPABLE_MAGIC = 0x184D2A50;

  static final byte FORMAT_VERSION = 1;

  /** Magic and description size. */
  static final int PREAMBLE_BYTES = 8;

  /** Version, records, length, and the LZ4 frame's length and CRC-32C; the source follows. */
  static final int FIXED_DESCRIPTION_BYTES = 17;

  /** An LZ4 frame of independent blocks of at most 4 MiB, with no checksums of its own. */
  static final byte[] LZ4_HEADER = {0x04, 0x22, 0x4D, 0x18, 0x60, 0x70, 0x73};

  /** Stands where the next block's length would. */
  static final int LZ4_END = 0;
}
