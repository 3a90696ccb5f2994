package dev.hivespeedy.e2e.faults;

/** A day's raw files are numbered from 0, in the order of their arrival. */
record RawFile(int day, int number) {}
