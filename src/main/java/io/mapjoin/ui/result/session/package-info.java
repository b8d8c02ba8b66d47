/** The open result, which all tabs of the Result page share. */
package io.mapjoin.ui.result.session;
