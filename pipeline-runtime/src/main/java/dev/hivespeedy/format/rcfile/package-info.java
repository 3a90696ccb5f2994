/** RCFile with its two SerDes: written by our own code, read back by Hive's. */
package dev.hivespeedy.format.rcfile;
