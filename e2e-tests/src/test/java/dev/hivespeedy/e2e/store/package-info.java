/** One contract for both stores, and what is particular to each. */
package dev.hivespeedy.e2e.store;
