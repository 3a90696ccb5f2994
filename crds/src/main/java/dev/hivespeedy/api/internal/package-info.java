/** What the CRD, the operator and the runtime must agree on. Other programs may not rely on it. */
package dev.hivespeedy.api.internal;
