/** Real servers for tests, started on loopback when first asked for. */
package dev.hivespeedy.e2e.servers;
