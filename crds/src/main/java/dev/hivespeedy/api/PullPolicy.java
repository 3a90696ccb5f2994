package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** When Kubernetes pulls an image. */
public enum PullPolicy implements Labelled {
  @JsonProperty("Always")
  ALWAYS,
  @JsonProperty("IfNotPresent")
  IF_NOT_PRESENT,
  @JsonProperty("Never")
  NEVER
}
