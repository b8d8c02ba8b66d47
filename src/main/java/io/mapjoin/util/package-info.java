/** General file, JSON and process utilities that know nothing about joins. */
package io.mapjoin.util;
