/** Files on S3 or on a local file system, behind one interface with S3's semantics. */
package dev.hivespeedy.store;
