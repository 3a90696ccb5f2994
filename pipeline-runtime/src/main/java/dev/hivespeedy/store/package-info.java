/** One interface, with S3's semantics, to files on S3 or on a local file system. */
package dev.hivespeedy.store;
