@import dev.loci.web.*
@param FailureScreen page
<div class="empty failed">
  <h1>${page.heading()}</h1>
  <p id="failure">$unsafe{PageWords.message(page.message())}</p>
  <p><a class="button" href="/">Go to Today</a></p>
</div>
