package dev.hivespeedy.pipeline.staged;

/**
 * Rows of one partition from one raw file, as JSON lines. A staged file is a run of frames.
 *
 * @param source the raw file's key
 * @param lines the JSON lines are its first {@code length} bytes
 */
@SuppressWarnings("ArrayRecordComponent") // A view of a reused buffer; never compared.
public record Frame(String source, int records, byte[] lines, int length) {
  /**
   * A frame is stored as a skippable frame that describes it, then an LZ4 frame of its lines. So
   * {@code lz4cat} shows a staged file as plain JSON lines.
   */
  static final int SKIPPABLE_MAGIC = 0x184D2A50;

  /** In version 1 the lines were whole raw records. */
  static final byte FORMAT_VERSION = 2;

  /** The preamble is the magic number and the size of the description. */
  static final int PREAMBLE_BYTES = 8;

  /**
   * The description is the version, the record count, the length of the lines, and the LZ4 frame's
   * length and CRC-32C. The raw file's key follows these.
   */
  static final int FIXED_DESCRIPTION_BYTES = 17;

  /** An LZ4 frame of independent blocks of at most 4 MiB, with no checksums of its own. */
  static final byte[] LZ4_HEADER = {0x04, 0x22, 0x4D, 0x18, 0x60, 0x70, 0x73};

  /** Ends the LZ4 frame, in place of the next block's length. */
  static final int LZ4_END = 0;
}
