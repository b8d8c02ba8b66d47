/** Opens a result directory and pages through its rows. */
package io.mapjoin.result;
