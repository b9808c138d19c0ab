@import dev.loci.remember.Citing
@import dev.loci.web.*
@param Citing.Checked cited
@if(cited.verdict() == Citing.Verdict.VERIFIED)
  <p class="meta">
    <span class="tag accepted">verified</span><span>The conversation still holds these very bytes.</span>
    <a class="onward" href="${Address.passage(cited.evidence().sessionId(), cited.evidence().source())}">Open the conversation →</a>
  </p>
  @if(!cited.quote().isEmpty())<p class="quote lines">${cited.quote()}</p>@endif
@elseif(cited.verdict() == Citing.Verdict.ABSENT)
  <p class="meta"><span class="tag">absent</span><span>The conversation ${cited.evidence().sessionId()} is not on this computer.</span></p>
@else
  <p class="meta"><span class="tag rejected">mismatch</span><a href="${Address.session(cited.evidence().sessionId())}">The stored conversation does not hold the cited bytes.</a></p>
@endif
