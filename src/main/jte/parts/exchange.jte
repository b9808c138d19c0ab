@import dev.loci.web.*
@param dev.loci.ledger.Decision it
@param PageWords say
<div class="exchange">
  @if(it.proposal() != null)
    <p><a class="label" data-open href="${Address.passage(it.sessionId(), it.proposal().source())}">${it.client().title()} proposed →</a>${say.gist(it.proposal().quote(), 420)}</p>
  @endif
  @if(it.reply() != null)
    <p class="own"><a class="label" data-open href="${Address.passage(it.sessionId(), it.reply().source())}">${it.proposal() == null ? "You said" : "You replied"} →</a>${say.line(it.reply().quote(), 420)}</p>
  @else
    <p class="soft">Nobody took it up.</p>
  @endif
</div>
