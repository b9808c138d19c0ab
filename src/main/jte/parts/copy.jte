@param String command
<button class="copy" data-copy="${command}" title="Copy the command"><code>${command}</code> <span class="label" aria-live="polite">copy</span></button>
